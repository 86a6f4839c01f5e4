import { fold } from '../text/fold.ts';
import { type IsBefore, textOf } from './strings.ts';

// Look-ups compare stored bytes with a key. While the bytes are ASCII, they need not make a string of them.

const ASCII = 128;
const SPACE = 32;
const DROPPED = 0;
const COMPLEX = -1;

/** What `fold` makes of each ASCII character. */
const FOLDED = Int8Array.from({ length: ASCII }, (_, code) => {
  const folded = fold(`a${String.fromCharCode(code)}a`).slice(1, -1);
  return folded.length > 1 ? COMPLEX : folded.charCodeAt(0) || DROPPED;
});

export const isKeyBefore: IsBefore = (bytes, length, key) => {
  for (let i = 0; i < length; i++) {
    if (i === key.length) return false;
    if (bytes[i] >= ASCII) return textOf(bytes, length) < key;
    if (bytes[i] !== key.charCodeAt(i)) return bytes[i] < key.charCodeAt(i);
  }
  return length < key.length;
};

/** Titles are in the order of their folded form. */
export const isTitleBefore: IsBefore = (bytes, length, key) => {
  let matched = 0;
  let spaced = false;
  for (let i = 0; i < length; i++) {
    const code = bytes[i] < ASCII ? FOLDED[bytes[i]] : COMPLEX;
    if (code === COMPLEX) return fold(textOf(bytes, length)) < key;
    if (code === SPACE) spaced = matched > 0;
    if (code === SPACE || code === DROPPED) continue;
    if (spaced && key.charCodeAt(matched++) !== SPACE) return SPACE < key.charCodeAt(matched - 1);
    if (code !== key.charCodeAt(matched)) return code < key.charCodeAt(matched);
    matched++;
    spaced = false;
  }
  return matched < key.length;
};
