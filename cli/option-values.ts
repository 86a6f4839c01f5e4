import { InvalidArgumentError } from 'commander';

/** Gives an option's parser. `is` ends the sentence "It must be…". */
export function numberThat(is: string, test: (value: number) => boolean): (text: string) => number {
  return (text) => {
    if (text.trim() && test(Number(text))) return Number(text);
    throw new InvalidArgumentError(`It must be ${is}.`);
  };
}

export const whole = numberThat('a whole number above 0', (value) => Number.isInteger(value) && value > 0);

/** For an option that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
