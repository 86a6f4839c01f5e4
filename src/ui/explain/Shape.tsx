import type { ComponentProps, KeyboardEvent, ReactElement } from 'react';

/** A part of a drawing that acts as a button, for the pointer and the keyboard. */
export function Shape({ onPress, ...rest }: ComponentProps<'g'> & { onPress(): void }): ReactElement {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    onPress();
  };
  // biome-ignore lint/a11y/useSemanticElements: SVG has no button.
  return <g role="button" tabIndex={0} onClick={onPress} onKeyDown={onKeyDown} {...rest} />;
}
