<!-- What holds for keys and clicks on every screen, before any other handler sees them. -->
<script lang="ts">
  import { on } from 'svelte/events';
  import { keyName } from './keys';
  import { dropHeldKeys, keepIfEarly } from './type-ahead';
  import { ZOOM_COMMANDS, zoomByWheel } from './zoom';

  /** The `keyCode` of a key that an input method has taken. */
  const TAKEN_BY_INPUT_METHOD = 229;

  function onkeydowncapture(event: KeyboardEvent): void {
    const key = keyName(event);
    // WebKit sends the key that ends a composition after that has ended, so only its code tells.
    // On macOS a dead key has that code too, even as part of a command.
    if (event.isComposing || (event.keyCode === TAKEN_BY_INPUT_METHOD && !event.metaKey)) {
      event.stopImmediatePropagation();
      // Otherwise it would go on to submit or close a dialog.
      if (!event.isComposing && (key === 'Enter' || key === 'Escape')) event.preventDefault();
      return;
    }
    const zoom = Object.values(ZOOM_COMMANDS).find(({ keys }) => keys.includes(key));
    if (!zoom && !keepIfEarly(event)) return;
    event.stopImmediatePropagation();
    event.preventDefault();
    zoom?.run();
  }

  /** Outside a text field, the web view's menu offers Reload and Back, which would lose unsaved work. */
  function oncontextmenu(event: MouseEvent): void {
    if (!(event.target instanceof Element && event.target.matches(':read-write'))) event.preventDefault();
  }

  $effect(() => on(window, 'wheel', zoomByWheel, { passive: true }));
</script>

<!-- After a click, keys that are still held would land where they were not meant to. -->
<svelte:window {onkeydowncapture} {oncontextmenu} onpointerdowncapture={dropHeldKeys} />
