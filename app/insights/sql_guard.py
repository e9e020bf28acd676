"""Lets through one SELECT over the allowed columns, and rebuilds it so that it can see nothing else."""

import re
from dataclasses import dataclass

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.qualify import qualify

from app.insights.columns import Columns

MAX_CHARACTERS = 4000
# As sqlglot names them, which is not always as they are written.
_FUNCTIONS = re.compile(
    "abs|and|avg|case|cast|ceil|coalesce|concat|count|current_date|current_timestamp|date|date_add|date_sub"
    "|date_trunc|datediff|datetime|day|dense_rank|exists|extract|floor|greatest|group_concat|if|julianday|lag"
    "|lead|least|length|lower|max|min|month|nullif|or|rank|round|row_number|strftime|substring|sum"
    "|time_to_str|timestamp_trunc|trim|ts_or_ds_to_date|ts_or_ds_to_timestamp|upper|week|year"
)
_PARAMETERS = (exp.Placeholder, exp.Parameter, exp.SessionParameter)
_NEVER = (exp.DML, exp.DDL, exp.Into, exp.Lock, exp.Command, *_PARAMETERS)


class Refused(Exception):
    """The message says what is wrong, for staff and for the model's next try."""


@dataclass(frozen=True)
class CheckedQuery:
    shown: str
    runnable: str


def check(sql: str, columns: Columns, dialect: str) -> CheckedQuery:
    if len(sql) > MAX_CHARACTERS:
        raise Refused(f"it is over {MAX_CHARACTERS} characters")
    try:
        statements = [s for s in sqlglot.parse(sql, dialect) if s and not isinstance(s, exp.Semicolon)]
        if len(statements) != 1 or not isinstance(query := statements[0], exp.Select | exp.SetOperation):
            raise Refused("it must be exactly one SELECT")
        for node in query.walk():
            _check_node(node)
        runnable = _confined(query.copy(), columns)
        schema: dict[str, object] = {
            table: dict.fromkeys(names, "unknown") for table, names in columns.items()
        }
        qualify(query.copy(), dialect=dialect, schema=schema)
        return CheckedQuery(query.sql(dialect, comments=False), _written(runnable, dialect))
    except (SqlglotError, RecursionError) as error:
        raise Refused(str(error).split("\n")[0].split(". Line")[0] or "it cannot be parsed") from None


def _written(query: exp.Query, dialect: str) -> str:
    """sqlglot writes a few kinds of text back without their quotes, so the result is read once more."""
    sql = query.sql(dialect, comments=False)
    again = sqlglot.parse_one(sql, dialect)
    for node in again.walk():
        _check_node(node)
    if any(len([*query.find_all(kind)]) != len([*again.find_all(kind)]) for kind in (exp.Table, exp.Select)):
        raise Refused("it does not read back as it was written")
    return sql


def _check_node(node: exp.Expr) -> None:
    plain = r"[^\\\0]*" if isinstance(node, exp.Literal) else r"[\w ]*"
    if not all(re.fullmatch(plain, value) for value in node.args.values() if isinstance(value, str)):
        raise Refused("its names may hold only letters, digits and spaces, and its text no backslash")
    if isinstance(node, _NEVER) or (isinstance(node, exp.With) and node.recursive):
        raise Refused("it must only read, with no locks, parameters or recursion")
    # SQLite reads a whole table for "x IN name", and PostgreSQL reaches its catalogue through a cast.
    if (isinstance(node, exp.In) and node.args.get("field")) or isinstance(
        node, exp.ObjectIdentifier | exp.Dot
    ):
        raise Refused("it reaches beyond the allowed tables")
    if isinstance(node, exp.Func):
        name = node.name if isinstance(node, exp.Anonymous) else node.sql_name()
        if not _FUNCTIONS.fullmatch(name.lower()):
            raise Refused(f"the function {name} is not allowed")


def _confined(query: exp.Query, columns: Columns) -> exp.Query:
    """Each table becomes a view of its allowed columns, so even * or a whole row shows no other."""
    defined = {cte.alias.lower() for cte in query.find_all(exp.CTE)}
    if shadowed := defined & columns.keys():
        raise Refused(f"{min(shadowed)} is already a table's name")
    for table in list(query.find_all(exp.Table)):
        name = table.name.lower()
        if table.db or name not in defined | columns.keys():
            raise Refused(f"the table {table.name or table.sql()} is not allowed")
        if name in defined:
            # Renamed, so that out of its scope it cannot stand for a real table.
            table.set("alias", exp.TableAlias(this=exp.to_identifier(table.alias_or_name)))
            table.set("this", exp.to_identifier(f"named_{name}"))
        else:
            view = exp.select(*columns[name]).from_(name).subquery(table.alias_or_name)
            view.set("joins", table.args.get("joins"))
            table.replace(view)
    for cte in query.find_all(exp.CTE):
        cte.args["alias"].set("this", exp.to_identifier(f"named_{cte.alias.lower()}"))
    return query
