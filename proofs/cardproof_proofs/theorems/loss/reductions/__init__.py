"""No reduction drops a record that keeps up with a better play."""
