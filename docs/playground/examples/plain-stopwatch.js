// Model-written example: a stopwatch in plain DOM code, as mount(root, api), that hands its laps to the next revision.
const styles = `
  .watch { min-height: 100vh; display: grid; place-content: center; gap: 20px; background: #18181b; color: #fafafa;
           font-family: system-ui, sans-serif; text-align: center; }
  .watch h1 { margin: 0; font-size: 13px; letter-spacing: 0.2em; text-transform: uppercase; color: #a1a1aa; }
  .time { font-size: 64px; font-weight: 200; font-variant-numeric: tabular-nums; }
  .controls { display: flex; gap: 12px; justify-content: center; }
  .controls button { width: 84px; height: 84px; border: 0; border-radius: 50%; font-size: 15px; cursor: pointer;
                     background: #3f3f46; color: inherit; }
  .controls button:disabled { opacity: 0.4; cursor: default; }
  .controls .start { background: #14532d; color: #4ade80; }
  .controls .start.running { background: #450a0a; color: #f87171; }
  .laps { list-style: none; margin: 0; padding: 0; height: 160px; overflow-y: auto; }
  .laps li { display: flex; justify-content: space-between; padding: 8px 4px; border-top: 1px solid #27272a; }
`;

function format(ms) {
  const pad = (n) => String(Math.floor(n)).padStart(2, '0');
  return `${pad(ms / 60000)}:${pad((ms / 1000) % 60)}.${pad((ms % 1000) / 10)}`;
}

export default function mount(root, api) {
  let elapsed = api.state?.elapsed ?? 0;
  let laps = api.state?.laps ?? [];
  let timer = null;

  root.innerHTML = `
    <style>${styles}</style>
    <div class="watch">
      <h1>Stopwatch</h1>
      <div class="time" data-viv-id="time"></div>
      <div class="controls">
        <button class="reset">Reset</button>
        <button class="start">Start</button>
        <button class="lap" disabled>Lap</button>
      </div>
      <ol class="laps"></ol>
    </div>`;

  const $ = (selector) => root.querySelector(selector);

  function render() {
    $('.time').textContent = format(elapsed);
    $('.start').textContent = timer ? 'Stop' : 'Start';
    $('.start').classList.toggle('running', Boolean(timer));
    $('.lap').disabled = !timer;
  }

  function renderLaps() {
    $('.laps').replaceChildren(
      ...laps.map((time, index) => {
        const item = document.createElement('li');
        item.innerHTML = `<span>Lap ${index + 1}</span><span>${format(time)}</span>`;
        return item;
      }).reverse()
    );
  }

  $('.start').addEventListener('click', () => {
    if (timer) {
      clearInterval(timer);
      timer = null;
    } else {
      const startedAt = performance.now() - elapsed;
      timer = setInterval(() => {
        elapsed = performance.now() - startedAt;
        $('.time').textContent = format(elapsed);
      }, 30);
    }
    render();
  });

  $('.lap').addEventListener('click', () => {
    laps.push(elapsed);
    renderLaps();
  });

  $('.reset').addEventListener('click', () => {
    clearInterval(timer);
    timer = null;
    elapsed = 0;
    laps = [];
    render();
    renderLaps();
  });

  api.onUnmount(() => {
    clearInterval(timer);
    return { elapsed, laps };
  });

  render();
  renderLaps();
}
