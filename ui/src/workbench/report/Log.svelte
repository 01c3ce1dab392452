<script lang="ts">
  import { getAudit } from '../audit.svelte';
  import CommandButton from '../CommandButton.svelte';
  import Rules from '../rating/Rules.svelte';
  import SheetText from '../SheetText.svelte';
  import ItemCard from './ItemCard.svelte';
  import LevelChange from './LevelChange.svelte';
  import { itemRef } from '../editing/address';

  const audit = getAudit();
</script>

{#each audit.card.reaudit_log as entry, index (index)}
  {const item = $derived(itemRef(audit.draft, 'log', index))}
  <ItemCard section="log" {index}>
    <LevelChange change={entry} onchange={(part) => audit.edit({ kind: 'aim_item', item, ...entry, ...part })} />
    <SheetText
      label="Reason"
      bare
      rows={2}
      placeholder="Why the level changed"
      field={{ of: 'item', item, key: null }}
    />
  </ItemCard>
{:else}
  <p class="muted small">
    No changes. Changing a level while challenging, verifying or re-auditing writes an entry by itself.
  </p>
{/each}
<CommandButton command="addLogEntry" />
<Rules on="dispute" />
