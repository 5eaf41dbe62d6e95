// Slides that move by button, arrow key or drag.
import useEmblaCarousel, { type UseEmblaCarouselType } from "embla-carousel-react";
import { ArrowLeft, ArrowRight } from "lucide-react";
import { type ComponentProps, createContext, type KeyboardEvent, use, useEffect, useReducer } from "react";
import { Button } from "./button.js";
import { usePlaceDirection } from "./shared/direction.js";
import { MIRRORED } from "./shared/look.js";
import { cn } from "./shared/utils.js";

type Api = UseEmblaCarouselType[1];

interface CarouselProps extends ComponentProps<"div"> {
  orientation?: "horizontal" | "vertical";
  /** Embla's options, such as `{ loop: true }`. */
  opts?: Parameters<typeof useEmblaCarousel>[0];
  plugins?: Parameters<typeof useEmblaCarousel>[1];
  /** Gets Embla's API once the slides are laid out. */
  setApi?: (api: Api) => void;
}

const KEYS = { ltr: ["ArrowLeft", "ArrowRight"], rtl: ["ArrowRight", "ArrowLeft"], upright: ["ArrowUp", "ArrowDown"] };

const Slides = createContext<{ viewport?: UseEmblaCarouselType[0]; api?: Api; upright?: boolean }>({});

export function Carousel({ orientation, opts, plugins, setApi, className, ...props }: CarouselProps) {
  const upright = orientation === "vertical";
  const [dir, marker] = usePlaceDirection(props.dir ?? opts?.direction);
  const [viewport, api] = useEmblaCarousel({ direction: dir, ...opts, axis: upright ? "y" : "x" }, plugins);
  const [, moved] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    api?.on("select", moved).on("reInit", moved);
    return () => void api?.off("select", moved).off("reInit", moved);
  }, [api]);
  useEffect(() => void (api && setApi?.(api)), [api, setApi]);

  const onKeyDown = (event: KeyboardEvent) => {
    const step = KEYS[upright ? "upright" : dir].indexOf(event.key);
    if (step < 0 || (event.target as Element).matches("input, textarea")) return;
    event.preventDefault();
    api?.[step ? "scrollNext" : "scrollPrev"]();
  };
  return (
    <Slides value={{ viewport, api, upright }}>
      {marker}
      <div
        dir={dir}
        role="region"
        aria-roledescription="carousel"
        onKeyDown={onKeyDown}
        {...props}
        className={cn("relative", className)}
      />
    </Slides>
  );
}

export function CarouselContent({ className, ...props }: ComponentProps<"div">) {
  const { viewport, upright } = use(Slides);
  return (
    <div ref={viewport} className="overflow-hidden">
      <div {...props} className={cn(upright ? "-mt-4 flex flex-col" : "-ms-4 flex", className)} />
    </div>
  );
}

export function CarouselItem({ className, ...props }: ComponentProps<"div">) {
  const look = cn("min-w-0 shrink-0 basis-full", use(Slides).upright ? "pt-4" : "ps-4", className);
  return <div role="group" aria-roledescription="slide" {...props} className={look} />;
}

function Step({ forward, className, ...props }: ComponentProps<typeof Button> & { forward?: boolean }) {
  const { api, upright } = use(Slides);
  const across = upright ? "inset-x-0 rotate-90" : `inset-y-0 ${MIRRORED}`;
  const along = upright ? (forward ? "-bottom-12" : "-top-12") : forward ? "-end-12" : "-start-12";
  return (
    <Button
      type="button"
      variant="outline"
      size="icon-sm"
      aria-label={forward ? "Next slide" : "Previous slide"}
      disabled={!(forward ? api?.canScrollNext() : api?.canScrollPrev())}
      onClick={() => (forward ? api?.scrollNext() : api?.scrollPrev())}
      {...props}
      className={cn("absolute m-auto rounded-full", across, along, className)}
    >
      {forward ? <ArrowRight /> : <ArrowLeft />}
    </Button>
  );
}

export const CarouselPrevious = (props: ComponentProps<typeof Button>) => <Step {...props} />;
export const CarouselNext = (props: ComponentProps<typeof Button>) => <Step {...props} forward />;
