/** A piece of a user's file, quoted for a message. A long one loses its middle, since IRIs differ at the end. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 35)}…${text.slice(-24)}` : text);
}

/** "1,200", whatever the machine's language. */
export function numeral(count: number): string {
  return count.toLocaleString('en');
}

/** "1 mention", "1,200 mentions". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${numeral(count)} ${count === 1 ? noun : plural}`;
}

/** "12 of 5,000". */
export function outOf(part: number, whole: number): string {
  return `${numeral(part)} of ${numeral(whole)}`;
}

/** Never rounds a doubt away: 0.999 is ">99%". */
export function percent(probability: number): string {
  if (probability > 0 && probability < 0.005) return '<1%';
  if (probability < 1 && probability >= 0.995) return '>99%';
  return `${Math.round(probability * 100)}%`;
}

export function megabytes(bytes: number): string {
  const [amount, unit] = bytes < 1e9 ? [bytes / 1e6, 'MB'] : [bytes / 1e9, 'GB'];
  return `${amount.toLocaleString('en', { minimumFractionDigits: 1, maximumFractionDigits: 1 })} ${unit}`;
}

export function dateAndTime(time: number | string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}
