const PLAIN = /^[A-Za-z0-9]+(?: [A-Za-z0-9]+)*$/;
const DROPPED = /[\p{M}\p{Cf}.'’‘`ʻʼ]/gu;
/** Without the top of the basic plane, keys sort alike as UTF-8 (the builder) and as UTF-16 (the reader). */
const SEPARATORS = /(?:[^\p{L}\p{N}+#]|[\ue000-\uffff])+/gu;
/** Latin letters that Unicode does not decompose. */
const LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
  '&': ' and ',
};
const REPLACED = new RegExp(`[${Object.keys(LETTERS).join('')}]`, 'g');

/** A name's dictionary key: no case, accents or punctuation, and single spaces. "U.S." gives "us". */
export function fold(name: string): string {
  if (PLAIN.test(name)) return name.toLowerCase();
  return name
    .normalize('NFKD')
    .toLowerCase()
    .replace(DROPPED, '')
    .replace(REPLACED, (letter) => LETTERS[letter])
    .replace(SEPARATORS, ' ')
    .trim();
}

/** Whether each of `words` begins a word of the key. */
export function hasWords(key: string, words: string[]): boolean {
  return words.every((word) => key.startsWith(word) || key.includes(` ${word}`));
}
