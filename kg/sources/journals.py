"""What a journal's addresses tell of its papers."""

import re

TAC_VOLUME = re.compile(r"https?://(?:www\.)?tac\.mta\.ca/tac/volumes/(\d{1,4})/")
# Theory and Applications of Categories. The first volumes have their year in the address.
TAC_YEARS = {
    **dict(enumerate((1999, 2000, 2001, 2001, 2002, 2003, 2004, 2004, 2005, 2005, 2006, 2006), 6)),
    **dict(enumerate((2007, 2007, 2008, 2008, 2009, 2010, 2010, 2011, 2012, 2012, *range(2013, 2021)), 18)),
    **{year: year for year in range(1995, 2000)},
}


def year_of(url: str) -> str:
    """The year of publication, or nothing."""
    return str(TAC_YEARS.get(int(volume[1]), "")) if (volume := TAC_VOLUME.match(url)) else ""
