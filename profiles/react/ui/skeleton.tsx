// A pulsing box in the place of content that is loading.
import { styled } from "./shared/styled.js";

export const Skeleton = styled("div", "animate-pulse rounded-md bg-muted");
