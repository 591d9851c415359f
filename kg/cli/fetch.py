import click

from kg.cli.common import data_option


@click.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@data_option
@click.option("--contact", metavar="EMAIL|URL", help="Who you are, as Wikidata requires. Default: $MATHKG_CONTACT.")
@click.option("--files-url", metavar="URL", help="A mirror of GitHub's raw files. Default: $MATHKG_FILES_URL.")
@click.option("--wikidata-url", metavar="URL", help="Another Wikidata endpoint. Default: $MATHKG_WIKIDATA_URL.")
@click.option("--arxiv-url", metavar="URL", help="Another address of arXiv's API. Default: $MATHKG_ARXIV_URL.")
@click.option("--oai-url", metavar="URL", help="Another address of arXiv's OAI-PMH. Default: $MATHKG_OAI_URL.")
def fetch(names: tuple[str, ...], data: str | None, **addresses: str | None) -> None:
    """Download public corpora and indexes into the data folder.

    \b
    tac            755 abstracts of Theory and Applications of Categories
    nlab           nLab's page names, and a corpus of its sentences
    paper          the term lists of Collard et al. (2022)
    wikidata       Wikidata's mathematics of today, in place of the shipped index
    arxiv:math.CT  the abstracts of an arXiv category
    """
    import kg.fetch
    from kg.cli.transfer import FetchReporter, progress_bar

    given = kg.fetch.Addresses(**{name: value for name, value in addresses.items() if value is not None})
    with progress_bar("Fetching") as progress:
        kg.fetch.fetch(*names, data=data, addresses=given, listener=FetchReporter(progress))
