var modules =
[
    [ "Core", "group__core.html", "group__core" ],
    [ "Ready-made stages", "group__stages.html", "group__stages" ]
];