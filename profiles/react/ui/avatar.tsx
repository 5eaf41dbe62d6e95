// A round picture of a person, with initials for when it cannot load.
import * as Base from "radix-ui/avatar";
import { styled } from "./shared/styled.js";

export const Avatar = styled(Base.Root, "relative flex h-10 w-10 shrink-0 overflow-hidden rounded-full");
export const AvatarImage = styled(Base.Image, "h-full w-full object-cover");
export const AvatarFallback = styled(Base.Fallback, "flex h-full w-full items-center justify-center bg-muted");
