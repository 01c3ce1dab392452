<!-- The visible control of a command, with its key. -->
<script lang="ts">
  import type { IconNode } from 'lucide';
  import IconButton from '../shared/IconButton.svelte';
  import { keyLabel } from '../shared/keys';
  import { getBench } from './bench';
  import { COMMANDS, type CommandId } from './commands';
  import { isAvailable, runCommand } from './commands/command';

  interface Props {
    command: CommandId;
    icon?: IconNode;
    text?: string;
    /** Added to the tooltip. */
    detail?: string | null;
    primary?: boolean;
    quiet?: boolean;
    disabled?: boolean;
  }

  let { command: id, icon, text, detail, primary = false, quiet = false, disabled = false }: Props = $props();
  const bench = getBench();

  const command = $derived(COMMANDS[id]);
  const key = $derived(command.keys?.[0]);
  function onclick(event: MouseEvent & { currentTarget: HTMLElement }): void {
    // After a decision the button stands for the next step, which a double click or a stray Space must not decide.
    if (command.movesOn && event.detail > 0) event.currentTarget.blur();
    if (!command.movesOn || event.detail < 2) void runCommand(bench, command);
  }

  const attributes = $derived({
    title: keyLabel(`${command.title}${detail ? `: ${detail}` : ''}${key ? ` (${key})` : ''}`),
    disabled: disabled || !isAvailable(bench, command),
    onclick,
  });
</script>

{#if icon}
  <IconButton {icon} label={command.title} {...attributes} />
{:else}
  <button type="button" class={{ primary, quiet }} {...attributes}>
    {text ?? command.title}
    {#if key && !key.includes('+')}<kbd aria-hidden="true">{key}</kbd>{/if}
  </button>
{/if}
