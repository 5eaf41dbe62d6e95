// A bordered panel.
import { MUTED } from "./shared/look.js";
import { styled } from "./shared/styled.js";

export const Card = styled("div", "rounded-lg border bg-card text-card-foreground shadow-sm");
export const CardHeader = styled("div", "flex flex-col space-y-1.5 p-6");
export const CardTitle = styled("h3", "text-2xl/none font-semibold tracking-tight");
export const CardDescription = styled("div", MUTED);
export const CardAction = styled("div", "self-end");
export const CardContent = styled("div", "px-6 pb-6");
export const CardFooter = styled("div", "flex items-center px-6 pb-6");
