<!-- Turns keys into the workbench's commands. -->
<script lang="ts">
  import { isTextField, keyName, leaveField, originOf, worksInFields } from '../shared/keys';
  import { openDialogs } from '../shared/open-dialogs';
  import { holdKeys } from '../shared/type-ahead';
  import { getBench } from './bench';
  import { COMMANDS } from './commands';
  import { isAvailable, runCommand } from './commands/command';

  const bench = getBench();
  const { layout } = bench;

  const isDialogLoading = $derived(layout.dialog !== undefined && !openDialogs.size);
  $effect(() => (isDialogLoading ? holdKeys() : undefined));

  function onkeydown(event: KeyboardEvent): void {
    const key = keyName(event);
    if (isDialogLoading && key === 'Escape') return void (layout.dialog = undefined);
    if (event.defaultPrevented || layout.dialog || openDialogs.size) return;
    const origin = originOf(event);
    if (isTextField(origin)) {
      if (key === 'Escape' || key === 'Ctrl+Enter') leaveField(origin);
      // A field that is no part of the audit, such as the search box, must not undo the audit's last edit.
      const isUndo = COMMANDS.undo.keys?.includes(key);
      if ((isUndo || COMMANDS.redo.keys?.includes(key)) && !origin.matches('[data-sheet], select')) {
        event.preventDefault();
        return void document.execCommand(isUndo ? 'undo' : 'redo');
      }
      if (!worksInFields(event)) return;
    }
    const command = Object.values(COMMANDS).find((it) => it.keys?.includes(key) && isAvailable(bench, it));
    if (!command) return;
    event.preventDefault();
    if (!command.movesOn || !event.repeat) void runCommand(bench, command);
  }
</script>

<svelte:window {onkeydown} />
