"""The search loop and its parts, from a query's options to its path."""

from gridstar._core.search.ends import goals_that_see_into, is_connected
from gridstar._core.search.marks import Marks
from gridstar._core.search.moves import is_route, is_step
from gridstar._core.search.nearest_stops import NearestStops
from gridstar._core.search.path_data import PathData
from gridstar._core.search.path_writer import PathWriter
from gridstar._core.search.pool import Pool, answer_query
from gridstar._core.search.query import Query
from gridstar._core.search.request import Request, plain_amounts
from gridstar._core.search.searcher import Searcher

__all__ = [
    "Marks",
    "NearestStops",
    "PathData",
    "PathWriter",
    "Pool",
    "Query",
    "Request",
    "Searcher",
    "answer_query",
    "goals_that_see_into",
    "is_connected",
    "is_route",
    "is_step",
    "plain_amounts",
]
