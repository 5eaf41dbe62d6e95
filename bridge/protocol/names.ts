// Ids and tags reach prompts unquoted, so both ends keep them to an alphabet and a length.

const MAX_TAG_LENGTH = 32;

export function safeTag(tag: string): string {
  if (/^[a-z\d]{1,32}$/.test(tag)) return tag;
  return tag
    .slice(0, MAX_TAG_LENGTH)
    .toLowerCase()
    .replace(/[^a-z\d.-]/g, "-");
}

/** An authored id, or a path of tags below the root or below an authored id. */
export function isSafeId(id: unknown): id is string {
  return (
    typeof id === "string" &&
    id.length <= 32_768 &&
    /^(?:(?!viv:)[\w.:-]{1,64}|viv:(?:@[\w.:-]{1,64}\/)?(?:[a-z\d.-]{1,32}\[\d{1,9}\](?:\/|$))+)$/.test(id)
  );
}
