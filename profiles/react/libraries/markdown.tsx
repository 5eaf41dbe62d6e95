import Markdown, { type Options } from "react-markdown";

export * from "react-markdown";

/** Until version 10 it took a `className`, which is how models still give it `prose`. */
export default function ReactMarkdown({ className, ...options }: Options & { className?: string }) {
  const content = <Markdown {...options} />;
  return className ? <div className={className}>{content}</div> : content;
}
