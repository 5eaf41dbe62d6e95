// Copies text, and says so for a while: `const { copyToClipboard, isCopied } = useCopyToClipboard()`.
import { useEffect, useState } from "react";

export function useCopyToClipboard({ timeout = 2000, onCopy }: { timeout?: number; onCopy?: () => void } = {}) {
  const [copies, setCopies] = useState(0);
  useEffect(() => {
    if (copies === 0 || timeout === 0) return;
    const timer = setTimeout(() => setCopies(0), timeout);
    return () => clearTimeout(timer);
  }, [copies, timeout]);

  /** Resolves to whether the text was copied. */
  async function copyToClipboard(text: string): Promise<boolean> {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      return false;
    }
    setCopies((count) => count + 1);
    onCopy?.();
    return true;
  }
  return { isCopied: copies > 0, copyToClipboard };
}
