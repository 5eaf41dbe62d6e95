// A box that keeps a ratio of width to height.
export { Root as AspectRatio } from "radix-ui/aspect-ratio";
