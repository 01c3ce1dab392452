<!-- What the reviewer must not miss: an edit that is not saved, and code that is missing or of another commit. -->
<script lang="ts">
  import { getApp } from '../shared/app.svelte';
  import FailureNotice from '../shared/FailureNotice.svelte';
  import { round } from '../shared/round.svelte';
  import { shortCommit } from '../shared/text';
  import { getAudit } from './audit.svelte';
  import { getReader } from './code/reader.svelte';
  import CommandButton from './CommandButton.svelte';
  import PartsBanner from './PartsBanner.svelte';
  import RoundBanner from './queue/RoundBanner.svelte';
  import { getLayout } from './state/layout.svelte';

  const app = getApp();
  const audit = getAudit();
  const layout = getLayout();
  const reader = getReader();
  const { code } = reader;
  const visit = app.opened?.asPrecedent;
  const pinned = shortCommit(audit.card.pinned_commit);
  const isOfferingParts = $derived(layout.offersParts && !audit.view.scope.length);
</script>

<div class="banners">
  {#if audit.saving.failure}
    <FailureNotice
      failure={{ ...audit.saving.failure, cause: `Not saved, but kept for another try: ${audit.saving.failure.cause}` }}
    >
      <CommandButton command="saveAgain" text="Try again" />
    </FailureNotice>
  {/if}
  {#if round.current?.audit === audit.id && !visit}<RoundBanner />{/if}
  {#if visit}
    <div class="notice row">
      <p class="grow">You are looking up a precedent in another audit.</p>
      <CommandButton command="leavePrecedent" text="Back to {visit.from.name || 'your audit'}" />
    </div>
  {/if}
  {#if code.is_stand_in && code.commit}
    <div class="notice amber row" id="stand-in">
      <p class="grow">
        <strong>Checked at {shortCommit(code.commit.id)}, not at the card’s commit {pinned}.</strong> A failure may only mean
        that the code differs.
      </p>
      <CommandButton command="attach" text="Change…" />
    </div>
  {:else if code.failure && code.has_clone}
    <FailureNotice
      failure={{
        ...code.failure,
        cause: `The clone ${code.folder} lacks this audit’s commit, ${pinned}`,
        remedy: 'No evidence is checked.',
      }}
    >
      <CommandButton command="attach" text="Fetch it, or check at another commit…" />
    </FailureNotice>
  {:else if code.failure}
    <FailureNotice failure={code.failure}>
      <CommandButton command="attach" text="Choose or fetch a clone…" />
    </FailureNotice>
  {/if}
  {#each audit.view.carry?.missing ?? [] as lack, index (index)}<p class="notice amber small">
      {lack}
    </p>{/each}
  {#if app.method.failure}<FailureNotice
      failure={{ ...app.method.failure, remedy: 'The built-in rubric stands in for it.' }}
    />{/if}
  {#if isOfferingParts}<PartsBanner />{/if}
</div>

<style>
  .banners > :global(.notice) {
    padding-block: 4px;
    border-bottom: 1px solid var(--line);
    border-radius: 0;
  }

  .banners :global(button) {
    color: var(--text);
  }
</style>
