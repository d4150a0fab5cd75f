"""Games as people play them: seats, clocks, the computer's turns, and their storage."""
