import '@fontsource-variable/inter/wght.css';
import './theme/tokens.css';
import './theme/base.css';
import './controls/controls.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { useMode } from './lessons/mode';
import { startAutosave } from './saved/autosave';
import { followAddress } from './store/address';
import { followSelectedPod } from './store/successor';

if (!useMode.getState().embed) startAutosave();
followAddress();
followSelectedPod();
createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
