<!-- Turns keys into the workbench's commands. -->
<script lang="ts">
  import type { Edit } from '$bindings/Edit';
  import { isTextField, keyName, leaveField, worksInFields } from '../shared/keys';
  import { openDialogs } from '../shared/open-dialogs';
  import { holdKeys } from '../shared/type-ahead';
  import { getBench } from './bench';
  import { COMMANDS } from './commands';
  import { isAvailable, runCommand } from './commands/command';

  const bench = getBench();
  const { audit, layout } = bench;

  const isDialogLoading = $derived(layout.dialog !== undefined && !openDialogs.size);
  const { unsaved, question, failure } = $derived(audit.saving);
  const mustKeysWait = $derived(isDialogLoading || (!question && !failure && unsaved.some(mayNeedReason)));
  $effect(() => (mustKeysWait ? holdKeys() : undefined));

  /** A reviewer who expects to be asked starts typing the reason before the core has asked for it. */
  function mayNeedReason(edit: Edit): boolean {
    if ('reason' in edit && edit.reason) return false;
    if (edit.kind === 'level' || edit.kind === 'cap') return audit.view.job !== 'score';
    return edit.kind === 'challenge_level' || edit.kind === 'dismiss_warning';
  }

  function onkeydown(event: KeyboardEvent): void {
    const key = keyName(event);
    if (isDialogLoading && key === 'Escape') return void (layout.dialog = undefined);
    if (event.defaultPrevented || layout.dialog || openDialogs.size) return;
    if (isTextField(event.target)) {
      if (key === 'Escape' || key === 'Ctrl+Enter') leaveField(event.target);
      // A field that is no part of the audit, such as the search box, must not undo the audit's last edit.
      const isUndo = COMMANDS.undo.keys?.includes(key);
      if ((isUndo || COMMANDS.redo.keys?.includes(key)) && !event.target.matches('[data-sheet], select')) {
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
