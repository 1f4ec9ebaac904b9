# The pieces of a report. All text reaches the page through htmltools, which escapes it.

# By this a report is known, and so may be replaced.
report_start <- "<!DOCTYPE html><!-- A report by swarmomics -->"

# No group of fewer samples has a number in a report.
least_reported <- 5

html <- function(.tag, ...) htmltools::tag(.tag, list(...))

html_note <- function(...) html("p", class = "soft", paste(c(...), collapse = " "))

html_row <- function(...) html("div", class = "row", ...)

html_list <- function(items, tag) html(tag, lapply(unname(items), html, .tag = "li"))

report_page <- function(title, verdict, sections) {
  sections <- Filter(Negate(is.null), sections)
  ids <- paste0("section-", seq_along(sections))
  style <- readLines(system.file("report", "report.css", package = "swarmomics", mustWork = TRUE))
  head <- html(
    "head", html("meta", charset = "utf-8"),
    html("meta", name = "viewport", content = "width=device-width, initial-scale=1"),
    html("title", title), html("style", htmltools::HTML(paste(style, collapse = "\n")))
  )
  link <- \(id, name) html("a", href = paste0("#", id), name)
  body <- html(
    "body", html("h1", title),
    html_note("Written on", format(Sys.Date()), "by swarmomics", software_versions()[[1]]),
    html("p", class = "verdict", verdict),
    html("nav", unname(Map(link, ids, names(sections)))),
    unname(Map(
      \(id, name, content) html("section", id = id, html("h2", name), content),
      ids, names(sections), sections
    ))
  )
  c(report_start, htmltools::doRenderTags(html("html", lang = "en-GB", head, body), FALSE))
}

# `columns` is a named list of vectors, in which NULL and those without any value are left out.
# Numbers, and text from as_figures(), are set to the right.
html_table <- function(columns) {
  columns <- Filter(\(values) any(!is.na(values) & values != ""), columns)
  classes <- lapply(columns, \(x) if (is.numeric(x) || inherits(x, "AsIs")) "number")
  texts <- lapply(columns, function(values) {
    text <- as.character(if (is.numeric(values)) format_count(values) else values)
    replace(text, is.na(values), "")
  })
  row_of <- function(cell, texts) {
    html("tr", unname(Map(\(text, class) html(cell, class = class, text), texts, classes)))
  }
  rows <- lapply(seq_len(max(lengths(texts), 0)), \(i) row_of("td", lapply(texts, `[[`, i)))
  html(
    "div", class = "scroll",
    html("table", html("thead", row_of("th", names(columns))), html("tbody", rows))
  )
}

# Sizes are in pixels. plotTag() takes a pixel for a point, which would make the text small.
html_figure <- function(plot, caption, width, height, shows_caption = TRUE) {
  image <- htmltools::plotTag(
    plot, caption, width = 0.8 * width, height = 0.8 * height, pixelratio = 2.5,
    attribs = list(width = width, height = height), suppressSize = "xy"
  )
  html("figure", image, if (shows_caption) html("figcaption", caption))
}

as_figures <- function(values, digits = 3) {
  if (!is.null(values)) {
    text <- sub("[.]$", "", sprintf("%#.*g", digits, values))
    I(replace(text, is.na(values), NA))
  }
}

p_figures <- function(p) {
  if (!is.null(p)) replace(as_figures(p, 2), which(p < 1e-300), "< 1e-300")
}

interval_figures <- function(estimate, low, high) {
  interval <- ifelse(is.na(low), "", sprintf(" (%s to %s)", as_figures(low), as_figures(high)))
  I(ifelse(is.na(estimate), NA_character_, paste0(as_figures(estimate), interval)))
}

# One named column: a table's ratio with its interval, or else its estimate.
effect_figures <- function(table) {
  names <- c(odds.ratio = "Odds ratio", hazard.ratio = "Hazard ratio", estimate = "Estimate")
  column <- intersect(names(names), names(table))[[1]]
  bounds <- if (column == "estimate" && !"conf.low" %in% names(table)) {
    interval_of(table$estimate, table$std.error)
  } else {
    table
  }
  figures <- interval_figures(table[[column]], bounds$conf.low, bounds$conf.high)
  rlang::set_names(list(figures), paste(names[[column]], "(95% interval)"))
}

in_words <- function(names) {
  n <- length(names)
  if (n > 20) names <- c(names[1:19], paste(format_count(n - 19), "more"))
  last <- length(names)
  if (last < 2) paste(names, collapse = "") else paste(toString(names[-last]), "and", names[[last]])
}
