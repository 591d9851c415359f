"""What co-occurrence shows: neighbours, connectivity and topics. Terms are row numbers here."""
