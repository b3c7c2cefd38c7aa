"""Growing, filling and printing opening books. `protocol/book/` reads them."""
