import { useRef } from "#preact";
import { Button } from "../../../shared/parts.jsx";

/**
 * @param {{id: string, words: string, onFiles: (files: File[]) => unknown, accept?: string, multiple?: boolean,
 *   capture?: "environment", disabled?: boolean}} props
 */
export function FileButton({ words, onFiles, disabled, ...attributes }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {HTMLInputElement} chosen */
  function take(chosen) {
    if (chosen.files?.length) onFiles([...chosen.files]);
    chosen.value = ""; // Or choosing the same file again would do nothing.
  }
  return (
    <>
      <Button words={words} disabled={disabled} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden {...attributes} onChange={({ currentTarget }) => take(currentTarget)} />
    </>
  );
}
