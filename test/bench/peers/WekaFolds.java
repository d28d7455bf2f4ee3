// Cross-validates Weka's learners, at their defaults, on folds given by the caller.
// Usage: java -cp weka.jar WekaFolds.java TABLE.arff FOLDS.txt LEARNER...
// FOLDS.txt holds each row's fold. Class 0 is the negative one. Prints a line of JSON for each learner and fold.
import java.io.FileReader;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import weka.classifiers.Classifier;
import weka.core.Instances;

public class WekaFolds {
  public static void main(String[] args) throws Exception {
    Instances table = new Instances(new FileReader(args[0]));
    table.setClassIndex(table.numAttributes() - 1);
    int[] foldOf = Files.readAllLines(Path.of(args[1])).stream().mapToInt(Integer::parseInt).toArray();
    int folds = Arrays.stream(foldOf).max().getAsInt() + 1;
    for (String learner : Arrays.copyOfRange(args, 2, args.length))
      for (int fold = 0; fold < folds; fold++) runFold(table, foldOf, fold, learner);
  }

  static void runFold(Instances table, int[] foldOf, int fold, String learner) throws Exception {
    Instances training = new Instances(table, 0), test = new Instances(table, 0);
    for (int row = 0; row < foldOf.length; row++) (foldOf[row] == fold ? test : training).add(table.instance(row));
    Classifier model = Classifier.forName("weka.classifiers." + learner, new String[0]);

    // This thread's CPU time, so that the JVM's compiler and collector threads cost Weka nothing.
    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    model.buildClassifier(training);
    double fitS = (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e9;

    StringBuilder accepted = new StringBuilder();
    for (int row = 0; row < test.numInstances(); row++)
      accepted.append(model.classifyInstance(test.instance(row)) == 0 ? '0' : '1');
    System.out.println("{\"learner\":\"" + learner + "\",\"fitS\":" + fitS + ",\"accepted\":\"" + accepted + "\"}");
  }
}
