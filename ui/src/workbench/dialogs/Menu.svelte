<!-- Commands at the pointer: those about the selection, or those about the file. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { keyLabel, keyName } from '../../shared/keys';
  import { showModal } from '../../shared/open-dialogs';
  import { stepOfKey, stepWithin } from '../../shared/rows';
  import { getBench } from '../bench';
  import { COMMANDS, type CommandId } from '../commands';
  import { isAvailable, runCommand } from '../commands/command';

  let { of, x, y, onclose }: { of: 'selection' | 'file'; x: number; y: number; onclose: () => void } = $props();
  const bench = getBench();
  const { reader, cursor } = bench;

  type Groups = [CommandId, string?][][];
  const name = reader.word?.text ?? '';
  const isKeyed = !bench.search.isInHand;
  const MENUS: Record<typeof of, Groups> = {
    selection: [
      [
        ['cite', `Cite under ${cursor.destinationName}`],
        [isKeyed ? 'citeTo' : 'citeLinesTo', 'Cite to…'],
        ['citeBoth'],
        [isKeyed && isAvailable(bench, COMMANDS.pin) ? 'pin' : 'pinLines', 'Pin'],
        ['quote'],
      ],
      [
        ['definitions', `Definition of ${name}`],
        ['references', 'References'],
        ['callers', 'Callers'],
        ['settings', 'Where it is set'],
      ],
      [
        ['copy', 'Copy'],
        ['copyLink', 'Copy link'],
        ['blame', reader.showsBlame ? 'Hide blame' : 'Blame'],
      ],
    ],
    file: [
      [['find'], ['symbol'], ['selectionMenu'], ['markRead']],
      [['wrap', reader.wraps ? 'Stop wrapping long lines' : 'Wrap long lines'], ['fold'], ['foldAll']],
      [['nextTab'], ['otherSide'], ['closeTab'], ['closeOtherTabs']],
    ],
  };
  const groups = $derived(
    MENUS[of]
      .filter((group) => name || !group.some(([id]) => id === 'definitions'))
      .map((group) => group.filter(([id]) => isAvailable(bench, COMMANDS[id])))
      .filter((group) => group.length),
  );

  function show(dialog: HTMLDialogElement): () => void {
    const close = showModal(dialog);
    dialog.style.left = `${Math.max(0, Math.min(x, innerWidth - dialog.offsetWidth - 4))}px`;
    dialog.style.top = `${Math.max(0, Math.min(y, innerHeight - dialog.offsetHeight - 4))}px`;
    return close;
  }

  function choose(id: CommandId): void {
    onclose();
    // After the menu has handed the focus back, so that the command can move it.
    void tick().then(() => runCommand(bench, COMMANDS[id]));
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const items = [...event.currentTarget.querySelectorAll('button')];
    const step = stepOfKey(event.key, items.length);
    const keyed = groups.flat().find(([id]) => COMMANDS[id].keys?.includes(keyName(event)));
    const here = items.findIndex((item) => item === document.activeElement);
    if (step) items[stepWithin(here, step, items.length)]?.focus();
    else if (event.key === 'Escape') onclose();
    else if (keyed) choose(keyed[0]);
    else return;
    event.preventDefault();
  }
</script>

<dialog
  aria-label="Menu"
  {@attach show}
  oncancel={onclose}
  onmousedown={(event) => event.target === event.currentTarget && onclose()}
  oncontextmenu={(event) => event.preventDefault()}
  {onkeydown}
>
  <div role="menu" aria-label="Commands for the {of}">
    {#each groups as group, index (index)}
      {#if index}<hr />{/if}
      {#each group as [id, text] (id)}
        {const { title, keys } = $derived(COMMANDS[id])}
        <button class="quiet" role="menuitem" onclick={() => choose(id)} onmousemove={(it) => it.currentTarget.focus()}>
          <span class="clip grow">{text ?? title}</span>
          {#if keys?.[0]}<kbd aria-hidden="true">{keyLabel(keys[0])}</kbd>{/if}
        </button>
      {/each}
    {/each}
  </div>
</dialog>

<style>
  dialog {
    margin: 0;
    padding: 0;
    border: 1px solid var(--line);
    border-radius: 7px;
    background: var(--raised);
    box-shadow: var(--shadow);
    color: inherit;
  }

  dialog::backdrop {
    background: none;
  }

  [role='menu'] {
    width: 290px;
    padding: 4px;
  }

  button {
    display: flex;
    width: 100%;
    outline: 0;
    text-align: left;
  }

  button:focus,
  button:focus:hover {
    background: var(--chosen);
  }

  hr {
    margin: 4px 0;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
