"""Safe moves, digging, knots and looking ahead lose no play that beats the certificate."""
