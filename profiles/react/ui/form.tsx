// Fields for react-hook-form, with each label, hint and error tied to its control.
import { Slot } from "radix-ui/slot";
import { type ComponentProps, createContext, use, useId } from "react";
import { Controller, type ControllerProps, FormProvider, get, useFormContext, useFormState } from "react-hook-form";
import { Label } from "./label.js";
import { MUTED } from "./shared/look.js";
import { cn } from "./shared/utils.js";

const FieldName = createContext("");
const ItemId = createContext("");

export const Form = FormProvider;

export function FormField(props: ControllerProps) {
  return (
    <FieldName value={props.name}>
      <Controller {...props} />
    </FieldName>
  );
}

export function useFormField() {
  const name = use(FieldName);
  const id = use(ItemId);
  const state = useFormState({ name });
  const error: { message?: string; root?: { message?: string } } | undefined = name
    ? get(state.errors, name)
    : undefined;
  const ids = { formItemId: `${id}control`, formDescriptionId: `${id}hint`, formMessageId: `${id}error` };
  return { ...useFormContext().getFieldState(name, state), error, id, name, ...ids };
}

export function FormItem({ className, ...props }: ComponentProps<"div">) {
  return (
    <ItemId value={useId()}>
      <div {...props} className={cn("space-y-2", className)} />
    </ItemId>
  );
}

export function FormLabel({ className, ...props }: ComponentProps<typeof Label>) {
  const { error, formItemId } = useFormField();
  return <Label htmlFor={formItemId} {...props} className={cn(error && "text-destructive", className)} />;
}

export function FormControl(props: ComponentProps<typeof Slot>) {
  const { error, formItemId, formDescriptionId, formMessageId } = useFormField();
  const described = error ? `${formMessageId} ${formDescriptionId}` : formDescriptionId;
  return <Slot id={formItemId} aria-invalid={Boolean(error)} aria-describedby={described} {...props} />;
}

export function FormDescription({ className, ...props }: ComponentProps<"p">) {
  return <p id={useFormField().formDescriptionId} {...props} className={cn(MUTED, className)} />;
}

export function FormMessage({ className, children, ...props }: ComponentProps<"p">) {
  const { error, formMessageId } = useFormField();
  const text = error ? (error.message ?? error.root?.message) : children;
  return text ? (
    <p id={formMessageId} role="alert" {...props} className={cn("text-sm font-medium text-destructive", className)}>
      {text}
    </p>
  ) : null;
}
