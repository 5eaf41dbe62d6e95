// Radix's groups take `type`, and the value of a single one is a string.
// Base UI's take `multiple`, and their value is always a list.

export interface Multiple {
  /** The same as `type="multiple"`. */
  multiple?: boolean;
}

interface Selection extends Multiple {
  type?: string;
  value?: string | string[];
  defaultValue?: string | string[];
  onValueChange?: (value: never) => void;
}

/** Props of either kind, as Radix takes them. */
export function selection<Props extends Selection>({ multiple, ...props }: Props): Props {
  const { type, value, defaultValue, onValueChange } = props;
  if (type || multiple || !Array.isArray(value ?? defaultValue)) {
    return { ...props, type: type ?? (multiple ? "multiple" : "single") } as Props;
  }
  return {
    ...props,
    type: "single",
    value: value && (value[0] ?? ""),
    defaultValue: defaultValue?.[0],
    onValueChange: (chosen: string) => onValueChange?.((chosen ? [chosen] : []) as never),
  } as unknown as Props;
}
