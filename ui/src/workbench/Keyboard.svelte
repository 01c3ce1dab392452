<!-- Turns keys into the workbench's commands. -->
<script lang="ts">
  import { isTextField, keyName, leaveField } from '../shared/keys';
  import { getBench } from './bench';
  import { COMMANDS } from './commands';
  import { isAvailable, runCommand } from './commands/command';

  const bench = getBench();
  const { layout } = bench;

  function onkeydown(event: KeyboardEvent): void {
    // A dialog that is still loading takes the keys too.
    if (event.defaultPrevented || event.isComposing || layout.dialog || document.querySelector('dialog[open]')) return;
    const key = keyName(event);
    if (isTextField(event.target)) {
      if (key === 'Escape' || key === 'Ctrl+Enter') leaveField(event.target);
      // A field that is no part of the audit, such as the search box, must not undo the audit's last edit.
      const isUndo = COMMANDS.undo.keys?.includes(key);
      if ((isUndo || COMMANDS.redo.keys?.includes(key)) && !event.target.matches('[data-sheet], select')) {
        event.preventDefault();
        return void document.execCommand(isUndo ? 'undo' : 'redo');
      }
      if (!/^(Ctrl\+|Alt\+\d|(Shift\+)?F\d)/.test(key)) return;
    }
    const command = Object.values(COMMANDS).find((it) => it.keys?.includes(key) && isAvailable(bench, it));
    if (!command) return;
    event.preventDefault();
    if (!command.movesOn || !event.repeat) void runCommand(bench, command);
  }
</script>

<svelte:window {onkeydown} />
