"""`--scheduler`, which gives a verb a Dask client as its `executor`."""

import click

from aleator._runs.plan import Executor
from aleator._runs.remote import dask_client


def _connect(context: click.Context, _option: click.Parameter, address: str | None) -> Executor | None:
    return context.with_resource(dask_client(address))


SCHEDULER = click.Option(
    ["--scheduler", "executor"], metavar="ADDRESS", help="Run on this Dask cluster.", callback=_connect
)
