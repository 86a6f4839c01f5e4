import './styles/fonts.css';
import './styles/tokens.css';
import './styles/base.css';
import './styles/components.css';
import './styles/lists.css';
import './styles/mentions.css';
import { createRoot } from 'react-dom/client';
import { toastError } from './components/toast.ts';
import { App } from './shell/App.tsx';
import { start } from './shell/start.ts';

start().catch(toastError);
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
