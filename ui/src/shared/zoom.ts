/** Zooming the window. The shell keeps the level, so that it is there before the first frame. */
import { call } from '../api';
import type { ZoomChange } from '$bindings/ZoomChange';
import { complain } from './toasts.svelte';

/** About one notch. A touchpad sends many small steps. */
const WHEEL_STEP = 50;
let turned = 0;

function zoom(change: ZoomChange): void {
  call('zoom', { change }).catch(complain);
}

export const ZOOM_COMMANDS = {
  zoomIn: { title: 'Zoom in', keys: ['Ctrl++', 'Ctrl+='], run: () => zoom('in') },
  zoomOut: { title: 'Zoom out', keys: ['Ctrl+-'], run: () => zoom('out') },
  resetZoom: { title: 'Reset the zoom', keys: ['Ctrl+0'], run: () => zoom('reset') },
};

export function zoomByWheel({ ctrlKey, deltaY }: WheelEvent): void {
  turned = ctrlKey ? turned + deltaY : 0;
  if (Math.abs(turned) < WHEEL_STEP) return;
  zoom(turned < 0 ? 'in' : 'out');
  turned = 0;
}
