// Shows a toast: `const { toast } = useToast(); toast({ title, description, variant })`.
import { dismiss, toast, useNotices } from "../shared/toasts.js";

export { toast };

export function useToast() {
  return { toasts: useNotices(), toast, dismiss };
}
