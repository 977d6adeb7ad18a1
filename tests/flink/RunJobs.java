import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Runs exported jobs one after another. Each argument is a job's package. */
public class RunJobs extends StreamExecutionEnvironment {
    static MiniCluster cluster;

    public static void main(String[] packages) throws Exception {
        for (String name : packages) {
            var main = Class.forName(name + ".LatecomerJob").getMethod("main", String[].class);
            // Not made accessible: `flink run` too needs the class to be public.
            main.invoke(null, (Object) new String[0]);
            System.out.println("done");
            // The first job starts its own cluster, as it does for a user. That takes seconds, so the rest share one.
            if (cluster == null) shareCluster();
        }
        System.exit(0);
    }

    static void shareCluster() throws Exception {
        var config = new Configuration().set(RestOptions.BIND_ADDRESS, "127.0.0.1").set(RestOptions.BIND_PORT, "0");
        cluster = new MiniCluster(new MiniClusterConfiguration.Builder().setConfiguration(config).setNumSlotsPerTaskManager(4).build());
        cluster.start();
        initializeContextEnvironment(unused -> new RunJobs());
    }

    @Override
    public JobExecutionResult execute(String name) throws Exception {
        return cluster.executeJobBlocking(getStreamGraph().getJobGraph());
    }
}
