//! What is known about each kind of game. Each file opens with the arguments that make it sound.

mod avoider_avoider;
mod counting;
mod maker_breaker;
mod maker_maker;
mod misere;
mod monotone;
mod offers;
mod plain;
mod plain_offers;
mod safe_set;
mod strict;

pub use avoider_avoider::AvoiderAvoider;
pub use maker_breaker::MakerBreaker;
pub use maker_maker::MakerMaker;
pub use monotone::Monotone;
pub use offers::Offers;
pub use plain::Plain;
pub use plain_offers::PlainOffers;
pub use strict::Strict;
