import typer


def command() -> None:
    """Download the published test databases, and say what is at hand."""
    from frpxl.estimates import databases
    from frpxl.estimates.problems import PROBLEMS

    failures = databases.download()
    for problem in filter(databases.available, PROBLEMS.values()):
        tests = databases.load(problem)
        typer.echo(f"{problem.name}: {len(tests):,} tests in {tests['series'].nunique()} series")
        for credit in databases.credits(problem):
            typer.echo(f"  {credit}")
    for source in (source for source in databases.SOURCES if source.problem is None and source.is_at_hand()):
        typer.echo(source.full_credit)
    for failure in failures:
        typer.echo(failure, err=True)
    if failures:
        raise typer.Exit(1)
