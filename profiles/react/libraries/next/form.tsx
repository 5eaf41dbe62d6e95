import type { ComponentProps, SubmitEvent } from "react";
import { navigate } from "../location.js";

type FormProps = ComponentProps<"form"> & { replace?: boolean; scroll?: boolean; prefetch?: boolean };

/** A function as `action` is React's own form action. A path is gone to, with the fields as its query. */
export default function Form({ action, replace, scroll: _scroll, prefetch: _prefetch, ...props }: FormProps) {
  if (typeof action !== "string") return <form action={action} {...props} />;
  const search = (event: SubmitEvent<HTMLFormElement>) => {
    props.onSubmit?.(event);
    if (event.defaultPrevented) return;
    event.preventDefault();
    const fields = Array.from(new FormData(event.currentTarget), ([name, value]) => [
      name,
      typeof value === "string" ? value : value.name,
    ]);
    navigate(`${action.split(/[?#]/)[0]}?${new URLSearchParams(fields)}`, { replace: Boolean(replace) });
  };
  return <form {...props} onSubmit={search} />;
}
