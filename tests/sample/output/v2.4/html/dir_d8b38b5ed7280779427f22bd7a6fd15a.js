var dir_d8b38b5ed7280779427f22bd7a6fd15a =
[
    [ "filters.h", "filters_8h.html", null ],
    [ "gain.h", "gain_8h.html", "gain_8h" ]
];