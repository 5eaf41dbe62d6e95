import type { ComponentProps } from "react";

type NextOnly = "priority" | "quality" | "placeholder" | "blurDataURL" | "unoptimized" | "loader" | "layout";
type ImageProps = Omit<ComponentProps<"img">, "src"> & {
  src: string | { src: string };
  fill?: boolean;
  objectFit?: "cover" | "contain";
} & { [Name in NextOnly]?: unknown };

const FILL = { position: "absolute", inset: 0, width: "100%", height: "100%" } as const;

export default function Image({ src, fill, layout, objectFit, style, alt = "", ...given }: ImageProps) {
  const { priority: _a, quality: _b, placeholder: _c, blurDataURL: _d, unoptimized: _e, loader: _f, ...props } = given;
  const box = fill || layout === "fill" ? FILL : undefined;
  return (
    <img alt={alt} {...props} src={typeof src === "object" ? src?.src : src} style={{ ...box, objectFit, ...style }} />
  );
}
