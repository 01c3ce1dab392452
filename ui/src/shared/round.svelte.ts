import type { FoundClaim } from '$bindings/FoundClaim';

/** A queue of claims across cards. It outlasts each card, and ends on the return to the library. */
class Round {
  claims = $state.raw<FoundClaim[]>([]);
  index = $state(0);

  get current(): FoundClaim | undefined {
    return this.claims[this.index];
  }

  start(claims: FoundClaim[], index: number): void {
    this.claims = claims;
    this.index = index;
  }

  end(): void {
    this.start([], 0);
  }
}

export const round = new Round();
