"""`python -m kg` is the `mathkg` command."""

from kg.cli import main

if __name__ == "__main__":
    main()
