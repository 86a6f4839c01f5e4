import {
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  type ToggleEvent,
  useId,
  useRef,
} from 'react';
import { Button, type ButtonProps } from './Button.tsx';
import { Icon } from './Icon.tsx';

const GUTTER = 8;

export interface MenuProps extends ButtonProps {
  /** The button's content. Without any, give an `icon` and an `aria-label`. */
  label?: ReactNode;
  children: ReactNode;
}

export function Menu({ label, children, className = '', ...button }: MenuProps): ReactElement {
  const id = useId();
  const trigger = useRef<HTMLButtonElement>(null);
  const place = ({ currentTarget: menu, newState }: ToggleEvent<HTMLDivElement>): void => {
    if (newState !== 'open' || !trigger.current) return;
    const { left, bottom } = trigger.current.getBoundingClientRect();
    menu.style.left = `${Math.max(GUTTER, Math.min(left, innerWidth - menu.offsetWidth - GUTTER))}px`;
    menu.style.top = `${Math.max(GUTTER, Math.min(bottom + 4, innerHeight - menu.offsetHeight - GUTTER))}px`;
    itemsOf(menu)[0]?.focus();
  };
  return (
    <>
      <Button
        ref={trigger}
        variant="quiet"
        className={label ? className : `icon-only ${className}`}
        popoverTarget={id}
        aria-haspopup="menu"
        {...button}
      >
        {label}
        {label && <Icon name="down" />}
      </Button>
      <div id={id} className="menu" role="menu" popover="auto" onToggle={place} onKeyDown={moveFocus}>
        {children}
      </div>
    </>
  );
}

function itemsOf(menu: HTMLElement): HTMLElement[] {
  return [...menu.querySelectorAll<HTMLElement>('button:enabled')];
}

function moveFocus(event: KeyboardEvent<HTMLDivElement>): void {
  if (event.key === 'Tab') event.currentTarget.hidePopover();
  const items = itemsOf(event.currentTarget);
  const at = items.indexOf(event.target as HTMLElement);
  const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  items.at(next)?.focus();
}

export interface MenuItemProps extends ButtonProps {
  /** Makes it one of several choices. */
  checked?: boolean;
}

export function MenuItem({ checked, onClick, icon, ...rest }: MenuItemProps): ReactElement {
  return (
    <Button
      variant="quiet"
      role={checked === undefined ? 'menuitem' : 'menuitemradio'}
      aria-checked={checked}
      icon={checked === undefined ? icon : 'check'}
      onClick={(event) => {
        event.currentTarget.closest<HTMLElement>('[popover]')?.hidePopover();
        onClick?.(event);
      }}
      {...rest}
    />
  );
}
