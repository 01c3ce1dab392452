//! What a machine can check in a card.
