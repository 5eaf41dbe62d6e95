// A module of its own, so that it runs only in a frame that meets `prose`.
import typography from "@tailwindcss/typography";

const plugin = typography() as { handler: unknown; config?: { theme: { typography: object } } };
export const handler = plugin.handler;
export const styles = plugin.config!.theme.typography;
