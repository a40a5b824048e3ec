"""The classic dialect: the protocol of the Rust crate go-fish-web 0.3.0."""
