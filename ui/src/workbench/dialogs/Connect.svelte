<!-- How to make an MCP client the reader of this audit. -->
<script lang="ts">
  import { Check, Copy } from 'lucide';
  import { call } from '../../api';
  import Coded from '../../shared/Coded.svelte';
  import Dialog from '../../shared/Dialog.svelte';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import Icon from '../../shared/Icon.svelte';
  import { Request, watch } from '../../shared/request.svelte';
  import Segments from '../../shared/Segments.svelte';
  import { getAudit } from '../audit.svelte';

  const PROMPTS = { score: 'score', verify: 'verify', reaudit: 're-audit' };

  let { onclose }: { onclose: () => void } = $props();
  const audit = getAudit();

  let blind = $state(false);
  let client = $state<string>();
  const connections = watch(() => call('connections', { id: audit.id, blind }));
  const shown = $derived(connections.last?.find((it) => it.client === client) ?? connections.last?.[0]);
  const copied = new Request<string | undefined>();

  /** Just after the blind option has changed, the line in view is still the other one. */
  async function copy(): Promise<string | undefined> {
    const text = (await connections.settled()) && shown?.text;
    if (text) await call('copy', { text });
    return text;
  }
</script>

<Dialog title="Connect a model" width={680} {onclose}>
  <p class="muted">An MCP client can read this audit’s commit and propose. Its proposals appear here as they arrive.</p>
  {#if connections.failure}<FailureNotice failure={connections.failure} />{/if}
  {#if shown}
    <Segments
      label="Client"
      options={(connections.last ?? []).map((it): [string, string] => [it.client, it.client])}
      value={shown.client}
      onchoose={(chosen) => (client = chosen)}
    />
    {#if audit.view.job === 'verify'}
      <label class="row">
        <input type="checkbox" bind:checked={blind} />
        Blind: it rates without seeing the card, and you get the disagreements
      </label>
    {/if}
    <div class="field">
      <div class="row">
        <p class="grow"><Coded text={shown.how} /></p>
        <button type="button" class="primary" onclick={() => copied.run(copy)}>
          {#if copied.value === shown.text}<Icon of={Check} />Copied{:else}<Icon of={Copy} />Copy{/if}
        </button>
      </div>
      <pre class="card prose" id="connection">{shown.text}</pre>
    </div>
    {#if copied.failure}<FailureNotice failure={copied.failure} />{/if}
    <p>Then tell it: “Use Rubricator to {PROMPTS[blind ? 'score' : audit.view.job]} this audit.”</p>
    <div class="powers small">
      <section>
        <h3 class="caption">Through Rubricator, it can</h3>
        <ul>
          <li>read and search this one commit</li>
          <li>read the rubric{blind ? ', but no level of the card' : ' and the public part of the card'}</li>
          <li>add proposals, whose evidence is checked first</li>
        </ul>
      </section>
      <section>
        <h3 class="caption">It cannot</h3>
        <ul>
          <li>change the card, a verdict, a setting or a file</li>
          <li>see private notes or withheld evidence</li>
          <li>read the disk, run a program or reach the network</li>
        </ul>
      </section>
    </div>
    <p class="notice amber small">
      The client sends what it reads to its own provider. The audited code can try to steer it, so switch off the
      client’s own shell and file tools.
    </p>
  {/if}
</Dialog>

<style>
  pre {
    background: var(--surface);
  }

  .powers {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 16px;
  }

  ul {
    padding-left: 16px;
  }
</style>
