var dir_849952a923a44897dbaa02192661ba2d =
[
    [ "core", "dir_f9ad81f0f609864af094c689b0303124.html", "dir_f9ad81f0f609864af094c689b0303124" ],
    [ "stages", "dir_d8b38b5ed7280779427f22bd7a6fd15a.html", "dir_d8b38b5ed7280779427f22bd7a6fd15a" ],
    [ "ripple.h", "ripple_8h.html", null ]
];