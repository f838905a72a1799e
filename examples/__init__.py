"""Short programs that build on cardproof. The tests run each of them."""
