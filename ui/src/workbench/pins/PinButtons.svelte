<!-- Pin and "Cite to" for the lines or the search. They show their keys while those would do the same. -->
<script lang="ts">
  import { getBench } from '../bench';
  import CommandButton from '../CommandButton.svelte';
  import { COMMANDS } from '../commands';
  import { isAvailable } from '../commands/command';

  let { of }: { of: 'Lines' | 'Search' } = $props();
  const bench = getBench();

  const isInHand = $derived(bench.search.isInHand === (of === 'Search'));
</script>

<CommandButton command={isInHand && isAvailable(bench, COMMANDS.pin) ? 'pin' : `pin${of}`} text="Pin" quiet />
<CommandButton command={isInHand ? 'citeTo' : `cite${of}To`} text="Cite to…" quiet />
