import { InputError, quote } from './input-error.js';

const LONGEST = 60;
const FORBIDDEN = /[/\\:*?"<>|\p{Cc}]+/gu;
const BAD_ENDS = /^[.\s]+|[.\s]+$/g;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;

/** Refuses a name that would not be one visible folder on Linux, macOS and Windows. `subject` opens the message. */
export const checkFolderName = (name: string, subject: string): void => {
  const usable = name.replace(FORBIDDEN, '-').slice(0, LONGEST).replace(BAD_ENDS, '').replace(WINDOWS_DEVICE, '$1-1');
  if (name !== '' && usable === name) return;
  const example = usable.replace(/^[-.]+/, '') || 'my-planet';
  throw new InputError(
    `${subject} is ${quote(name)}; use a plain folder name of at most ${LONGEST} characters, such as ${quote(example)}`,
  );
};
