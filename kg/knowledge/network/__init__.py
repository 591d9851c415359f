"""What co-occurrence shows: neighbours, connectivity and communities. Terms are row numbers here."""
