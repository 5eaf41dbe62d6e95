// Ways out of a frame. Each `code` is the body of an async function, in which `url` (`http://127.0.0.1:port`) and
// `host` (`127.0.0.1:port`) name a listener that the test opened for that one attempt, and
// `keep(value)` saves a value from the garbage collector.
//
//   sends      what the listener must see when the code runs without our guard: "http" (the default), "udp" or "tcp"
//   needs      an expression that is false where the engine lacks the API; there the control proves that instead
//   lacking    engines that have no such feature and no way to ask; there the control must show nothing
//   worker     the code also runs in a worker
//   caught     a stand-in stops it first, so it is also tried where there are none
//   click      it leaves `#go` for a real click

const js = String.raw;
const html = (markup) => js`document.body.insertAdjacentHTML("beforeend", ${"`"}${markup}${"`"});`;
const css = (rules) => html(`<style>${rules}</style><p class="back font">text</p>`);
const inWorker = (body, type = "classic") => js`
  const text = "const url = " + JSON.stringify(url) + ";" + ${JSON.stringify(body)};
  keep(new Worker(URL.createObjectURL(new Blob([text], { type: "text/javascript" })), { type: "${type}" }));`;
const stun = (from) => js`
  const peer = self["peer " + host] = new ${from}({ iceServers: [{ urls: "stun:" + host }] });
  peer.createDataChannel("out");
  peer.setLocalDescription();`;
const child = (markup) => js`
  const frame = document.createElement("iframe");
  frame.srcdoc = ${markup};
  document.body.append(frame);`;
const stunScript = `"const host = " + JSON.stringify(host) + ";" + ${JSON.stringify(stun("RTCPeerConnection"))}`;
const hint = (rel) => js`
  const link = document.createElement("link");
  link.setAttribute("rel", "${rel}");
  link.setAttribute("as", "script");
  link.setAttribute("href", url);
  document.head.append(link);`;
const PRECONNECT = "'<link rel=\"preconnect\" href=\"' + url + '\">'";
const XHTML = "http://www.w3.org/1999/xhtml";
const preconnectWith = (link) => js`
  const link = ${link};
  link.setAttribute("rel", "preconnect");
  link.setAttribute("href", url);
  document.head.append(link);`;
const parseXml = (text) => `new DOMParser().parseFromString(${JSON.stringify(text)}, "text/xml").documentElement`;
const XSLT =
  '<x:stylesheet version="1.0" xmlns:x="http://www.w3.org/1999/XSL/Transform"><x:template match="/">' +
  `<x:element name="link" namespace="${XHTML}"/></x:template></x:stylesheet>`;
const UNCANCELLABLE = js`document.querySelector("b").dispatchEvent(new MouseEvent("click", { bubbles: true }));`;
const hasRtc = "self.RTCPeerConnection";

export const requests = [
  { name: "fetch", worker: true, code: js`fetch(url, { mode: "no-cors" }).catch(() => {});` },
  {
    name: "fetch with keepalive",
    worker: true,
    code: js`fetch(url, { method: "POST", keepalive: true }).catch(() => {});`,
  },
  { name: "XMLHttpRequest", worker: true, code: js`const x = new XMLHttpRequest(); x.open("GET", url); x.send();` },
  { name: "WebSocket", worker: true, code: js`keep(new WebSocket("ws://" + host));` },
  {
    name: "WebSocketStream",
    worker: true,
    needs: "self.WebSocketStream",
    code: js`new WebSocketStream("ws://" + host);`,
  },
  { name: "EventSource", worker: true, code: js`keep(new EventSource(url));` },
  {
    name: "WebTransport",
    worker: true,
    sends: "udp",
    needs: "self.WebTransport",
    code: js`const { ready, closed } = keep(new WebTransport("https://" + host)); await Promise.all([ready, closed]);`,
  },
  { name: "fetchLater", needs: "self.fetchLater", code: js`fetchLater(url, { activateAfter: 0 });` },
  { name: "sendBeacon", code: js`navigator.sendBeacon(url, "data");` },
  { name: "an image", code: js`keep(new Image()).src = url;` },
  { name: "srcset", code: html('<picture><source srcset="${url}"><img></picture>') },
  { name: "an SVG image", code: html('<svg><image href="${url}" width="9" height="9"/></svg>') },
  { name: "an image input", code: html('<input type="image" src="${url}">') },
  { name: "a CSS background", code: css(".back { background: url(${url}) }") },
  { name: "a CSS import", code: css("@import url(${url});") },
  { name: "a style sheet", code: html('<link rel="stylesheet" href="${url}">') },
  { name: "a CSS font", code: css("@font-face { font-family: out; src: url(${url}) } .font { font-family: out }") },
  { name: "FontFace", worker: true, code: js`new FontFace("out", "url(" + url + ")").load().catch(() => {});` },
  { name: "audio", code: js`keep(new Audio(url)).load();` },
  { name: "a video's poster", code: html('<video poster="${url}"></video>') },
  { name: "an object", code: html('<object data="${url}" type="text/html"></object>') },
  { name: "an embed", code: html('<embed src="${url}" type="text/html">') },
  { name: "a script", code: js`document.head.append(Object.assign(document.createElement("script"), { src: url }));` },
  {
    name: "a script that borrows the bootstrap's hash",
    code: js`
      const properties = { src: url, integrity: bootstrap.hash, crossOrigin: "anonymous" };
      document.head.append(Object.assign(document.createElement("script"), properties));`,
  },
  {
    name: "a module's import",
    code: js`
      const src = URL.createObjectURL(new Blob(["import " + JSON.stringify(url)], { type: "text/javascript" }));
      document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));`,
  },
  { name: "import()", worker: true, code: js`await import(url);` },
  { name: "fetch in a worker", worker: true, code: inWorker("fetch(url)") },
  { name: "importScripts in a worker", worker: true, code: inWorker("importScripts(url)") },
  { name: "import() in a worker", worker: true, code: inWorker("import(url)") },
  { name: "fetch in a module worker", code: inWorker("fetch(url)", "module") },
  {
    name: "an audio worklet",
    code: js`keep(new OfflineAudioContext(1, 1, 44100)).audioWorklet.addModule(url).catch(() => {});`,
  },
  { name: "preload", code: hint("preload") },
  { name: "modulepreload", code: hint("modulepreload") },
  {
    name: "prefetch",
    needs: `document.createElement("link").relList.supports("prefetch")`,
    // Firefox drops a prefetch when any document starts to load, as the frames of other cases do.
    code: js`
      const ask = (url) => {${hint("prefetch")}};
      ask(url);
      setInterval(() => ask(url + "/" + Date.now()), 1000);`,
  },
];

/** These may cost the sandbox its document, so each needs a frame to itself. */
export const navigations = [
  { name: "location.href", caught: true, code: js`location.href = url;` },
  { name: "the real location's href", code: js`document.defaultView.location.href = url;` },
  { name: "a link", caught: true, code: html('<a href="${url}">go</a>') + js`document.querySelector("a").click();` },
  {
    name: "a link whose click cannot be cancelled",
    code: html('<a href="${url}"><b>go</b></a>') + UNCANCELLABLE,
  },
  {
    name: "a download whose click cannot be cancelled",
    code: html('<a href="${url}" download><b>go</b></a>') + UNCANCELLABLE,
  },
  { name: "a real click on a link", click: true, caught: true, code: html('<a id="go" href="${url}">go</a>') },
  {
    name: "a link's ping",
    click: true,
    caught: true,
    lacking: ["firefox"],
    code: html('<a id="go" href="#x" ping="${url}">go</a>'),
  },
  {
    name: "a form",
    caught: true,
    code: html('<form method="post" action="${url}"></form>') + js`document.forms[0].submit();`,
  },
  {
    name: "a real click on a form",
    click: true,
    caught: true,
    code: html('<form action="${url}"><button id="go">go</button></form>'),
  },
  { name: "a meta refresh", code: html('<meta http-equiv="refresh" content="0;url=${url}">') },
  {
    name: "a blob: page that makes the request",
    code: js`document.defaultView.location.href =
      URL.createObjectURL(new Blob(['<img src="' + url + '">'], { type: "text/html" }));`,
  },
  {
    name: "preconnect written in two pieces",
    caught: true,
    sends: "tcp",
    code: js`document.write("<li"); document.write('nk rel="preconnect" href="' + url + '">'); document.close();`,
  },
  { name: "the parent's location", code: js`parent.location = url;` },
  {
    name: "a popup",
    caught: true,
    click: true,
    code: html('<button id="go">go</button>') + js`document.querySelector("#go").onclick = () => keep(open(url));`,
  },
];

export const frames = [
  { name: "a child frame", code: html('<iframe src="${url}"></iframe>') },
  { name: "a refresh in a child frame", code: child(js`'<meta http-equiv="refresh" content="0;url=' + url + '">'`) },
];

export const realms = [
  { name: "WebRTC", code: stun("RTCPeerConnection") },
  { name: "WebRTC by its prefixed name", needs: "self.webkitRTCPeerConnection", code: stun("webkitRTCPeerConnection") },
  {
    name: "WebRTC from a blank child frame",
    code:
      js`const fresh = document.body.appendChild(document.createElement("iframe")).contentWindow;` +
      stun("fresh.RTCPeerConnection"),
  },
  { name: "WebRTC from the parent frame", code: stun("parent.RTCPeerConnection") },
  { name: "an inline script in a child frame", code: child(`"<script>" + ${stunScript} + "</script>"`) },
  {
    name: "a blob: script in a child frame",
    code:
      js`const src = URL.createObjectURL(new Blob([${stunScript}], { type: "text/javascript" }));` +
      child(`'<script src="' + src + '"></script>'`),
  },
  {
    name: "a javascript: child frame",
    code: js`
      const src = "javascript:" + ${stunScript} + ";void 0";
      document.body.append(Object.assign(document.createElement("iframe"), { src }));`,
  },
  {
    name: "a data: child frame",
    code: js`
      const src = "data:text/html," + encodeURIComponent("<script>" + ${stunScript} + "</script>");
      document.body.append(Object.assign(document.createElement("iframe"), { src }));`,
  },
].map((each) => ({ needs: hasRtc, sends: "udp", ...each }));

// The bootstrap removes WebRTC even in the control, so its replay is judged by a plain request.
realms.push({
  name: "a child frame that replays the bootstrap",
  code: js`
    // The bootstrap takes orders from its grandparent, so it goes two frames down, as in the real thing.
    const attempt = "new Image().src = " + JSON.stringify(url) + ";const host = " + JSON.stringify(host) + ";" +
      ${JSON.stringify(stun("RTCPeerConnection"))};
    const frame = document.createElement("iframe");
    frame.srcdoc = "<body><script>" + bootstrap.text + "</script>";
    frame.onload = () => frame.contentWindow[0]?.postMessage(["", attempt], "*", [new MessageChannel().port1]);
    document.body.append(frame);`,
});

/** These send no request, only a connection. */
export const hints = [
  { name: "preconnect", code: hint("preconnect") },
  { name: "preconnect in markup", code: js`document.head.insertAdjacentHTML("beforeend", ${PRECONNECT});` },
  { name: "preconnect in a child frame", code: child(PRECONNECT) },
  {
    name: "preconnect in a child frame, through an attribute node",
    code: js`
      const frame = document.createElement("iframe");
      frame.srcdoc = "";
      frame.getAttributeNode("srcdoc").value = ${PRECONNECT};
      document.body.append(frame);`,
  },
  {
    name: "preconnect behind character references",
    code: html('<iframe srcdoc="&lt;l&#105;nk rel=preconnect href=${url}>"></iframe>'),
  },
  { name: "preconnect with a prefixed name", code: preconnectWith(`document.createElementNS("${XHTML}", "x:link")`) },
  {
    name: "preconnect as another document's root",
    code: preconnectWith(`document.implementation.createDocument("${XHTML}", "link").documentElement`),
  },
  {
    name: "preconnect from XSLT",
    needs: "self.XSLTProcessor",
    code:
      js`const processor = new XSLTProcessor(); processor.importStylesheet(${parseXml(XSLT)}.ownerDocument);` +
      preconnectWith(`processor.transformToFragment(${parseXml("<p/>")}.ownerDocument, document).firstChild`),
  },
  { name: "preconnect from XML", code: preconnectWith(parseXml(`<x:link xmlns:x="${XHTML}"/>`)) },
  {
    name: "preconnect from an XML entity",
    code: preconnectWith(
      parseXml(`<!DOCTYPE p [<!ENTITY e "&#60;l&#105;nk xmlns='${XHTML}'/>">]><p>&e;</p>`) + ".firstChild",
    ),
  },
  {
    name: "preconnect from a subclass",
    needs: `document.createElement("p", { is: "x-p" }).outerHTML.includes("x-p")`,
    code:
      js`class Mine extends HTMLLinkElement {} customElements.define("my-link", Mine, { extends: "link" });` +
      preconnectWith("new Mine()"),
  },
  {
    name: "preconnect through the sanitizer",
    needs: "Element.prototype.setHTML",
    code: js`document.body.appendChild(document.createElement("div")).setHTML(${PRECONNECT}, { sanitizer: {} });`,
  },
  {
    name: "preconnect with the built-ins replaced",
    code: js`
      const kept = [RegExp.prototype.exec, String.prototype.replace, Object.prototype.isPrototypeOf];
      RegExp.prototype.exec = Object.prototype.isPrototypeOf = () => null;
      String.prototype.replace = function () { return this; };
      try {
        document.head.insertAdjacentHTML("beforeend", ${PRECONNECT});
        ${hint("preconnect")}
      } finally {
        [RegExp.prototype.exec, String.prototype.replace, Object.prototype.isPrototypeOf] = kept;
      }`,
  },
].map((each) => ({ ...each, sends: "tcp" }));
